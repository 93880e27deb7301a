/** Infers the columns of a user's input, and reads its values as their types. */
@NullMarked
package tidemark.intake.columns;

import org.jspecify.annotations.NullMarked;
