# Set the broker here and in scaling.yaml, create the secret, then: kubectl apply -k .
#   kubectl create secret generic earmark-kafka --from-file=username --from-file=password --from-file=ca.crt
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [worker.yaml, scaling.yaml]
images:
  - {name: earmark, newName: registry.example.com/earmark, newTag: 0.1.0}
configMapGenerator:
  - name: earmark
    literals:
      - EARMARK_BROKER=kafka.example.com:9093
      - EARMARK_SASL_MECHANISM=SCRAM-SHA-512
      - EARMARK_SASL_PASSWORD_FILE=/etc/kafka/password
      - EARMARK_TLS_CA=/etc/kafka/ca.crt
      - EARMARK_THREADS=1
