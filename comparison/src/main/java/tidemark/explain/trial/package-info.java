/** Runs a job again on the warm engines, with one thing changed. */
@NullMarked
package tidemark.explain.trial;

import org.jspecify.annotations.NullMarked;
