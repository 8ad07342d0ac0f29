"""The Faust worker, and what it needs of Kafka."""
