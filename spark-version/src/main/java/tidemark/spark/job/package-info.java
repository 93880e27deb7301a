/** The two jobs. Read each beside its twins in the Flink module. */
@NullMarked
package tidemark.spark.job;

import org.jspecify.annotations.NullMarked;
