/** A participant's own output against the model. */
@NullMarked
package tidemark.course.logs.check;

import org.jspecify.annotations.NullMarked;
