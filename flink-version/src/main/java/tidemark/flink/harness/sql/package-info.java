/** A job's inputs as Flink's rows, streams and tables. No connector that a script names is opened. */
@NullMarked
package tidemark.flink.harness.sql;

import org.jspecify.annotations.NullMarked;
