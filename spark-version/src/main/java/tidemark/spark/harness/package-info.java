/** What runs a Spark job step by step and reads its results back. */
@NullMarked
package tidemark.spark.harness;

import org.jspecify.annotations.NullMarked;
