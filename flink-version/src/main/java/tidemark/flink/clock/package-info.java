/** Steps and watermarks: what gives a Flink job Spark's sense of time, or leaves it its own. */
@NullMarked
package tidemark.flink.clock;

import org.jspecify.annotations.NullMarked;
