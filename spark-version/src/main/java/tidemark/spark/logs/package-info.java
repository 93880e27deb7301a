/** TP 10 in Spark. */
@NullMarked
package tidemark.spark.logs;

import org.jspecify.annotations.NullMarked;
