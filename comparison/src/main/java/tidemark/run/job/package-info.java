/** A job as the comparison holds it: its folder, its outputs, and what a TP adds. */
@NullMarked
package tidemark.run.job;

import org.jspecify.annotations.NullMarked;
