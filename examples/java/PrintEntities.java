// Prints each final entity as a line of JSON, with the standard Kafka client. In this folder:
//
//   mvn -q dependency:copy-dependencies
//   java -cp 'target/dependency/*' PrintEntities.java 127.0.0.1:9092 asr.entities my-group

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.msgpack.jackson.dataformat.MessagePackFactory;

static final Map<String, ObjectMapper> READERS =
    Map.of(
        "application/json", new ObjectMapper(),
        "application/msgpack", new ObjectMapper(new MessagePackFactory()));
static final int WINDOW = 100_000;

void main(String[] args) throws IOException {
  Map<String, Object> config =
      Map.of(
          "bootstrap.servers", args[0],
          "group.id", args[2],
          "auto.offset.reset", "earliest",
          "enable.auto.commit", false);
  var handled = new LinkedHashSet<String>();
  try (var consumer =
      new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer())) {
    consumer.subscribe(List.of(args[1]));
    while (true) {
      var records = consumer.poll(Duration.ofSeconds(1));
      for (var record : records) {
        var type = new String(record.headers().lastHeader("content-type").value(), UTF_8);
        JsonNode event = READERS.get(type).readTree(record.value());
        // Delivery is at least once, and a repeat has the same event_id.
        if (handled.add(event.path("event_id").asText())) {
          handle(event);
        }
        if (handled.size() > WINDOW) {
          handled.removeFirst();
        }
      }
      if (!records.isEmpty()) {
        consumer.commitSync();
      }
    }
  }
}

void handle(JsonNode event) {
  if (event.path("kind").asText().equals("utterance") && event.path("final").asBoolean()) {
    for (JsonNode entity : event.path("entities")) {
      IO.println(((ObjectNode) entity).set("call_id", event.get("call_id")).toString());
    }
  }
}
