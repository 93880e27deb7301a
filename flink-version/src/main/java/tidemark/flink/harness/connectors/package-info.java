/** Flink's own connectors and formats, made to read a step's records without being opened. */
@NullMarked
package tidemark.flink.harness.connectors;

import org.jspecify.annotations.NullMarked;
