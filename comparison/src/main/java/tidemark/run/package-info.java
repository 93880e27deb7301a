/** A run folder, and what a finished run amounts to. */
@NullMarked
package tidemark.run;

import org.jspecify.annotations.NullMarked;
