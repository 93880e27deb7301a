/** What flows through a Flink job, and the parse stage that both Flink sides use. */
@NullMarked
package tidemark.flink.records;

import org.jspecify.annotations.NullMarked;
