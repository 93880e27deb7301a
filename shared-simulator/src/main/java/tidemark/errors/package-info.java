/** What a user is told when something cannot be done. */
@NullMarked
package tidemark.errors;

import org.jspecify.annotations.NullMarked;
