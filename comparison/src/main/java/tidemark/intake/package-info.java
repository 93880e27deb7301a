/** The only code that knows users' formats. It turns their files into steps, and never changes them. */
@NullMarked
package tidemark.intake;

import org.jspecify.annotations.NullMarked;
