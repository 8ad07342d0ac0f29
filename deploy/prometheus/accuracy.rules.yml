# Alerts on the metrics of `earmark evaluate --feedback`. See docs/evaluation.md.
groups:
  - name: earmark-accuracy
    rules:
      # The offset keeps a fall out of the average that it is measured against.
      - alert: EarmarkAccuracyDropped
        expr: |
          (
            avg_over_time(earmark_feedback_score{measure="micro_f1", output!="overall"}[7d] offset 6h)
            - earmark_feedback_score
          ) > 0.05
          and on (job, instance, output)
          sum by (job, instance, output) (earmark_feedback_matrix{cell=~"tp|fn"}) >= 200
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: F1 of {{ $labels.output }} is more than 0.05 below last week's.

      - alert: EarmarkClassDropped
        expr: |
          (
            avg_over_time(earmark_feedback_class_score{measure="f1"}[7d] offset 6h)
            - earmark_feedback_class_score
          ) > 0.15
          and on (job, instance, output, class)
          sum by (job, instance, output, class) (earmark_feedback_matrix{cell=~"tp|fn"}) >= 50
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: F1 of {{ $labels.class }} in {{ $labels.output }} is more than 0.15 below last week's.

      - alert: EarmarkSecretLeaked
        expr: earmark_feedback_speech{figure="leaks"} > 0
        labels:
          severity: critical
        annotations:
          summary: A labelled secret can be read in the model's output.

      - alert: EarmarkFeedbackStale
        expr: time() - earmark_feedback_last_label_timestamp_seconds > 3 * 86400
        for: 30m
        labels:
          severity: info
        annotations:
          summary: No labels for three days, so the accuracy alerts cannot see a drop.
