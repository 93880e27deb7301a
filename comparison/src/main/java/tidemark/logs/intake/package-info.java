/** Users' log lines and expected alerts. */
@NullMarked
package tidemark.logs.intake;

import org.jspecify.annotations.NullMarked;
