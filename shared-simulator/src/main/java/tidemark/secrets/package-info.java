/** The passwords, tokens and keys in users' files: found there, and hidden in all that is shown or logged. */
@NullMarked
package tidemark.secrets;

import org.jspecify.annotations.NullMarked;
