/** TP 9 in Flink's DataStream and Table APIs. */
@NullMarked
package tidemark.flink.trips;

import org.jspecify.annotations.NullMarked;
