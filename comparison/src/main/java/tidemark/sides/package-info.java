/** The sides as child processes: starting them, giving them orders, and leaving none behind. */
@NullMarked
package tidemark.sides;

import org.jspecify.annotations.NullMarked;
