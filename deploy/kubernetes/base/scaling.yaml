apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: earmark
spec:
  scaleTargetRef: {name: earmark}
  minReplicaCount: 2
  maxReplicaCount: 12 # the input's partitions
  advanced:
    horizontalPodAutoscalerConfig:
      # Lag is near zero whenever there are enough workers, and each change pauses every call.
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 900
          policies:
            - {type: Pods, value: 1, periodSeconds: 600}
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: kafka.example.com:9093
        consumerGroup: earmark
        topic: asr.hypotheses
        lagThreshold: "200"
        offsetResetPolicy: earliest
        sasl: scram_sha512
        tls: enable
      authenticationRef: {name: earmark-kafka}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: earmark-kafka
spec:
  secretTargetRef:
    - {parameter: username, name: earmark-kafka, key: username}
    - {parameter: password, name: earmark-kafka, key: password}
    - {parameter: ca, name: earmark-kafka, key: ca.crt}
