/** The two jobs in the DataStream API. Read each beside its Spark and Table twins. */
@NullMarked
package tidemark.flink.datastream;

import org.jspecify.annotations.NullMarked;
