# For compose.yaml. Elsewhere, load the rules and scrape the workers as the job `earmark`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [worker.rules.yml, accuracy.rules.yml]
scrape_configs:
  - job_name: earmark
    dns_sd_configs:
      - {names: [worker], type: A, port: 9476}
