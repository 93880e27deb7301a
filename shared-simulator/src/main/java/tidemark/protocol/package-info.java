/** What a side is told and answers, and the loop in its JVM that carries that out. */
@NullMarked
package tidemark.protocol;

import org.jspecify.annotations.NullMarked;
