/** Runs the Spark sides of a job folder. */
@NullMarked
package tidemark.spark.harness.query;

import org.jspecify.annotations.NullMarked;
