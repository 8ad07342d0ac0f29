apiVersion: 1
providers:
  - {name: earmark, type: file, options: {path: /etc/grafana/dashboards}}
