/** Flink's file sinks, and the reading back of what they committed. */
@NullMarked
package tidemark.flink.sink;

import org.jspecify.annotations.NullMarked;
