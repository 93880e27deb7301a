/** What makes a Spark or Flink application a side: it takes a task and leaves result files. */
@NullMarked
package tidemark.side;

import org.jspecify.annotations.NullMarked;
