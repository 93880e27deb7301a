/** Steps on Flink, which has no batches: each ends with a checkpoint, whose barrier every task sees. */
@NullMarked
package tidemark.flink.harness.clock;

import org.jspecify.annotations.NullMarked;
