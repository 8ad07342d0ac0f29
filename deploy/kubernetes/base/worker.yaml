apiVersion: apps/v1
kind: Deployment
metadata:
  name: earmark
spec:
  # KEDA sets the replicas.
  selector:
    matchLabels: {app: earmark}
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app: earmark}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9476"}
    spec:
      automountServiceAccountToken: false
      # A service named earmark-metrics would set EARMARK_METRICS_PORT.
      enableServiceLinks: false
      # A worker takes at most 10 seconds to commit, and 10 to leave the group.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: earmark
          envFrom:
            - configMapRef: {name: earmark}
          env:
            - name: EARMARK_SASL_USERNAME
              valueFrom:
                secretKeyRef: {name: earmark-kafka, key: username}
          ports:
            - {name: metrics, containerPort: 9476}
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: kafka, mountPath: /etc/kafka, readOnly: true}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: kafka
          secret: {secretName: earmark-kafka, defaultMode: 288} # 0440
        - name: scratch
          emptyDir: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: earmark
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: earmark}
