/** What the benchmark measures the Flink sides against. No comparison runs this. */
@NullMarked
package tidemark.flink.baseline;

import org.jspecify.annotations.NullMarked;
