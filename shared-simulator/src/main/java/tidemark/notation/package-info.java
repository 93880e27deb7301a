/** Times, durations, percentages and names, as users write and read them. */
@NullMarked
package tidemark.notation;

import org.jspecify.annotations.NullMarked;
