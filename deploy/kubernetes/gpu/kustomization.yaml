apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
images:
  - {name: registry.example.com/earmark, newTag: 0.1.0-gpu}
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: earmark
      spec:
        template:
          spec:
            containers:
              - name: worker
                resources:
                  requests: {cpu: "2", memory: 4Gi}
                  limits: {memory: 6Gi, nvidia.com/gpu: 1}
