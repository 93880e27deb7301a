/** Values as users type and read them, and the refusal of those that are wrong. */
@NullMarked
package tidemark.text;

import org.jspecify.annotations.NullMarked;
