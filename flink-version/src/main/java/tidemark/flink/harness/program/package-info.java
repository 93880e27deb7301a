/** Takes a whole Flink program: its sources get a run's records, and its sinks are never opened. */
@NullMarked
package tidemark.flink.harness.program;

import org.jspecify.annotations.NullMarked;
