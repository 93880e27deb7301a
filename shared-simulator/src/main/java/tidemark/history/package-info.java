/** What a side did at each step: the rows that it added and removed, and what it tells of itself. */
@NullMarked
package tidemark.history;

import org.jspecify.annotations.NullMarked;
