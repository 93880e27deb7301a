/** Pairs the outputs of a job's sides, from what their engines tell of them. */
@NullMarked
package tidemark.userjob.outputs;

import org.jspecify.annotations.NullMarked;
