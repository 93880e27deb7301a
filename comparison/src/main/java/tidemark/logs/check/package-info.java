/** A participant's own output against the model. */
@NullMarked
package tidemark.logs.check;

import org.jspecify.annotations.NullMarked;
