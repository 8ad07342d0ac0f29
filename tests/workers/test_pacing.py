from aiokafka import AIOKafkaConsumer

from earmark.workers import faust_app


async def test_the_broker_gathers_records_only_while_they_come_fast(broker, monkeypatch):
    thread, asked = object.__new__(faust_app._ConsumerThread), []
    async with AIOKafkaConsumer(bootstrap_servers=broker) as consumer:
        await consumer.topics()  # a fetcher that has never run cannot be closed
        fetcher = consumer._fetcher
        assert (fetcher._fetch_min_bytes, fetcher._fetch_max_wait_ms) == (1, 500)
        for now, got_records in [(1, True), (1.01, True), (1.02, False), (2, True)]:
            monkeypatch.setattr(faust_app, "monotonic", lambda now=now: now)
            thread._pace(consumer, got_records=got_records)
            asked.append(fetcher._fetch_min_bytes > 1)
    assert asked == [False, True, False, False]
