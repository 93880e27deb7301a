/** Runs the Flink sides of a job folder. */
@NullMarked
package tidemark.flink.harness.query;

import org.jspecify.annotations.NullMarked;
