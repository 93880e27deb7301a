/** A run folder, and what a finished run amounts to. */
@NullMarked
package tidemark.storedrun;

import org.jspecify.annotations.NullMarked;
