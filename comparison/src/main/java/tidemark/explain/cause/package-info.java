/** What is said of a difference: its causes, and what was ruled out. */
@NullMarked
package tidemark.explain.cause;

import org.jspecify.annotations.NullMarked;
