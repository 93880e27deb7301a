/** Typed rows, and what a side added and removed at each step. */
@NullMarked
package tidemark.history;

import org.jspecify.annotations.NullMarked;
