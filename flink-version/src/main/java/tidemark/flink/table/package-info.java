/** The two jobs in the Table API. Read each beside its Spark and DataStream twins. */
@NullMarked
package tidemark.flink.table;

import org.jspecify.annotations.NullMarked;
