/** A participant's own output, held against the model with no engine. */
@NullMarked
package tidemark.check;

import org.jspecify.annotations.NullMarked;
