# Alerts on `earmark worker`. docs/operations.md says what to do about each.
groups:
  - name: earmark-worker
    rules:
      - alert: EarmarkDown
        expr: absent(earmark_ready == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No worker is ready, so no call is being answered.

      - alert: EarmarkStalled
        expr: earmark_stalled_seconds > 60
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has input that it is not committing, or no broker."

      - alert: EarmarkLagging
        expr: sum by (job) (earmark_lag_records) > 2000
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} records await a worker."

      - alert: EarmarkSlow
        expr: |
          histogram_quantile(0.99, sum by (job, le) (rate(earmark_latency_seconds_bucket[5m]))) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: More than one answer in a hundred takes over a second.

      - alert: EarmarkDeadLetters
        expr: sum by (job, cause) (increase(earmark_dead_letters_total[10m])) > 0
        labels:
          severity: warning
        annotations:
          summary: Records were dead-lettered, for {{ $labels.cause }}.

      - alert: EarmarkRebalancing
        expr: max by (job) (increase(earmark_rebalances_total[15m])) > 30
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Workers keep joining and leaving, and each time every call waits.

      - alert: EarmarkStateGap
        expr: sum by (job) (increase(earmark_state_gaps_total[30m])) > 0 or
          sum by (job) (earmark_state_gaps_total unless earmark_state_gaps_total offset 30m) > 0
        labels:
          severity: warning
        annotations:
          summary: Input or call state was lost, so more numbers than usual are being masked.

      - alert: EarmarkStateFull
        expr: earmark_state_bytes / earmark_state_limit_bytes > 0.8
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} will soon close calls early to save memory."
