/** What the benchmark measures the Spark side against. No comparison runs these. */
@NullMarked
package tidemark.spark.baseline;

import org.jspecify.annotations.NullMarked;
