/** TP 9 in Spark. */
@NullMarked
package tidemark.spark.trips;

import org.jspecify.annotations.NullMarked;
