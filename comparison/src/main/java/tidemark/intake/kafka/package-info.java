/** Kafka's own client, as far as a topic is read or fed. It commits no offset, and lets no secret out. */
@NullMarked
package tidemark.intake.kafka;

import org.jspecify.annotations.NullMarked;
