/** What the model can tell of each line and window. */
@NullMarked
package tidemark.course.logs.explain;

import org.jspecify.annotations.NullMarked;
