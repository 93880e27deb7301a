/** Takes a whole Spark program, in Python, Java or Scala: its sources get a run's records, and its sinks are never opened. */
@NullMarked
package tidemark.spark.harness.program;

import org.jspecify.annotations.NullMarked;
