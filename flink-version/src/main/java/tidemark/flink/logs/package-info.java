/** TP 10 in Flink's DataStream and Table APIs. */
@NullMarked
package tidemark.flink.logs;

import org.jspecify.annotations.NullMarked;
