/** Whether the sides agree: a pure function of their result files. */
@NullMarked
package tidemark.verdict;

import org.jspecify.annotations.NullMarked;
