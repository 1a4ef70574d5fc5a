# shellcheck shell=sh
# Stands in for a runtime's `java`: takes the options $1 out of the environment, and runs $3 with the options $2.
inherited=$1 options=$2 java=$3
shift 3
case ${JAVA_TOOL_OPTIONS-} in
"$inherited") unset JAVA_TOOL_OPTIONS ;;
*"$inherited"*) JAVA_TOOL_OPTIONS=${JAVA_TOOL_OPTIONS%%"$inherited"*}${JAVA_TOOL_OPTIONS#*"$inherited"} ;;
esac
# shellcheck disable=SC2086 # The options are several words.
exec "$java" $options "$@"
