/* To add a language, add its table, then its tag and the table's name at the bottom. */
#include "api/reply/messages.h"

#include "base/container.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each entry has its index
static const char *const english[MESSAGE_COUNT] = {
    [MESSAGE_STARTED] = "A new game has begun! Your first dig is safe.",
    [MESSAGE_STARTED_ON_LAYOUT] = "A new game has begun! Take care: the mines are already laid.",
    [MESSAGE_STARTED_AGAIN] = "Try again from here! This game is practice, and sets no record.",
    [MESSAGE_STARTED_ATTEMPT] =
        "The first cell is open, and the clock is running. You have one try!",
    [MESSAGE_STARTED_NUMBER] = "A new game has begun! Guess the number from 1 to 100. 🤔",
    [MESSAGE_PAUSED] =
        "⏸️ The clock is stopped until your next move. This game sets no record.",
    [MESSAGE_WON] = "🎉 Congratulations! You have cleared the board.",
    [MESSAGE_LOST] = "💥 Game over: you hit a mine.",
    [MESSAGE_RESIGNED] = "🏳️ Game over: you resigned.",
    [MESSAGE_OUT_OF_TIME] = "⏰ Time is up: the challenge has closed.",

    [MESSAGE_HINT] = "💡 A safe cell has been opened for you.",
    [MESSAGE_HINT_SINGLE] = "💡 That cell had to be safe: reading the numbers one at a time shows "
                            "that one next to it already has all its mines.",
    [MESSAGE_HINT_PAIR] = "💡 That cell had to be safe: two numbers share hidden cells, and what "
                          "one needs there settles the rest around the other.",
    [MESSAGE_HINT_SEARCH] = "💡 That cell had to be safe: with a mine there, several numbers "
                            "could not all be right at once.",
    [MESSAGE_HINT_COUNT] = "💡 That cell had to be safe: with a mine there, the mines on the "
                           "board could not add up to their total.",
    [MESSAGE_HINT_GUESS] = "💡 No cell could be proved safe, so this hint spares you a guess.",
    [MESSAGE_HINT_CLUES] = "The numbers that prove it:",

    [MESSAGE_INVALID_REQUEST] = "Please check the form of your request.",
    [MESSAGE_UNKNOWN_GAME] = "There is no game with that ID.",
    [MESSAGE_WRONG_GAME] = "That cannot be done in this kind of game.",
    [MESSAGE_UNKNOWN_ACCOUNT] = "There is no such player.",
    [MESSAGE_UNAUTHORIZED] = "Only the server's operator may do that.",
    [MESSAGE_UNKNOWN_TOKEN] = "You are not signed in.",
    [MESSAGE_NOT_ALLOWED] = "You cannot do that here.",
    [MESSAGE_NOT_FOUND] = "There is nothing at this address.",
    [MESSAGE_METHOD_NOT_ALLOWED] = "This address does not take that kind of request.",
    [MESSAGE_VERSION_CONFLICT] = "The game has moved on. Look at it again before you play.",
    [MESSAGE_GAME_OVER] = "This game is over. Start a new one!",
    [MESSAGE_NOT_STARTED] = "Open a cell first!",
    [MESSAGE_NO_HINTS_LEFT] = "You have used all your hints.",
    [MESSAGE_MOVE_LIMIT] = "This game has had as many moves as it can take.",
    [MESSAGE_GAME_IN_PROGRESS] = "That is possible once the game has ended.",
    [MESSAGE_NAME_TAKEN] = "Someone already has that name. Please choose another.",
    [MESSAGE_UNKNOWN_CHALLENGE] = "There is no such challenge.",
    [MESSAGE_SEALED] = "This game can be seen once its challenge has closed.",
    [MESSAGE_NOT_OPEN] = "The race has not begun yet.",
    [MESSAGE_CHALLENGE_CLOSED] = "This challenge has closed.",
    [MESSAGE_ENTRIES_CLOSED] = "This race takes no more players.",
    [MESSAGE_NO_BOARDS_LEFT] = "You have played every board of this challenge.",
    [MESSAGE_TOO_LARGE] = "That request is too large.",
    [MESSAGE_IMPOSSIBLE_POSITION] = "No placing of the mines fits this position.",
    [MESSAGE_TOO_COMPLEX] = "This position is too complex to analyse.",
    [MESSAGE_NO_GUESS_UNAVAILABLE] =
        "No board was found that logic alone can win. Try fewer mines, or another first cell.",
    [MESSAGE_NO_BOARD_FOR_CHALLENGE] =
        "No suitable board was found. Try another size or number of mines.",
    [MESSAGE_RATE_LIMITED] = "That is too many requests. Please wait a moment.",
    [MESSAGE_INTERNAL_ERROR] = "Something went wrong on the server.",
    [MESSAGE_SERVER_FULL] = "The server has no room for another game. Please try again later.",
    [MESSAGE_NO_ROOM_FOR_ACCOUNT] = "The server has no room for another account.",
    [MESSAGE_SERVER_BUSY] = "The server is busy. Please try again in a moment.",
    [MESSAGE_STORAGE_UNAVAILABLE] = "Games cannot be saved just now. Please try again in a moment.",
};

static const char *const korean[MESSAGE_COUNT] = {
    [MESSAGE_STARTED] = "새 게임이 시작되었습니다! 첫 클릭은 안전합니다.",
    [MESSAGE_STARTED_ON_LAYOUT] = "새 게임이 시작되었습니다! 지뢰가 이미 놓여 있으니 조심하세요.",
    [MESSAGE_STARTED_AGAIN] = "여기서부터 다시 해보세요! 연습 게임이라 기록에는 남지 않습니다.",
    [MESSAGE_STARTED_ATTEMPT] = "첫 칸이 열렸고 시간이 흐르고 있습니다. 기회는 한 번입니다!",
    [MESSAGE_STARTED_NUMBER] = "새로운 게임을 시작합니다! 1부터 100 사이의 숫자를 맞춰보세요. "
                               "🤔",
    [MESSAGE_PAUSED] =
        "⏸️ 다음 수를 둘 때까지 시간이 멈춥니다. 이 게임은 기록에 남지 "
        "않습니다.",
    [MESSAGE_WON] = "🎉 축하합니다! 안전한 칸을 모두 열었습니다.",
    [MESSAGE_LOST] = "💥 게임 오버! 지뢰를 밟았습니다.",
    [MESSAGE_RESIGNED] = "🏳️ 게임 오버! 게임을 포기했습니다.",
    [MESSAGE_OUT_OF_TIME] = "⏰ 시간 종료! 도전이 끝났습니다.",

    [MESSAGE_HINT] = "💡 안전한 칸을 하나 열었습니다.",
    [MESSAGE_HINT_SINGLE] = "💡 이 칸은 안전합니다. 숫자를 하나씩 따져 보면, "
                            "옆에 있는 숫자의 지뢰가 이미 모두 정해져 있습니다.",
    [MESSAGE_HINT_PAIR] = "💡 이 칸은 안전합니다. 두 숫자가 함께 닿는 칸에 "
                          "필요한 지뢰 수를 따져 보면 나머지 칸이 정해집니다.",
    [MESSAGE_HINT_SEARCH] = "💡 이 칸은 안전합니다. 여기에 지뢰가 있다면 "
                            "여러 숫자를 동시에 맞출 수 없습니다.",
    [MESSAGE_HINT_COUNT] = "💡 이 칸은 안전합니다. 여기에 지뢰가 있다면 "
                           "전체 지뢰 수가 맞지 않습니다.",
    [MESSAGE_HINT_GUESS] = "💡 논리로 확실한 칸을 찾지 못해, 안전한 칸을 대신 열었습니다.",
    [MESSAGE_HINT_CLUES] = "근거가 되는 숫자:",

    [MESSAGE_INVALID_REQUEST] = "요청 형식을 확인해주세요",
    [MESSAGE_UNKNOWN_GAME] = "존재하지 않는 게임 ID입니다.",
    [MESSAGE_WRONG_GAME] = "이 게임에서는 할 수 없는 동작입니다.",
    [MESSAGE_UNKNOWN_ACCOUNT] = "그런 플레이어가 없습니다.",
    [MESSAGE_UNAUTHORIZED] = "서버 관리자만 할 수 있습니다.",
    [MESSAGE_UNKNOWN_TOKEN] = "로그인되어 있지 않습니다.",
    [MESSAGE_NOT_ALLOWED] = "여기서는 할 수 없는 요청입니다.",
    [MESSAGE_NOT_FOUND] = "존재하지 않는 주소입니다.",
    [MESSAGE_METHOD_NOT_ALLOWED] = "이 주소에서는 쓸 수 없는 요청 방식입니다.",
    [MESSAGE_VERSION_CONFLICT] = "그사이 게임이 진행되었습니다. 상태를 다시 확인해주세요.",
    [MESSAGE_GAME_OVER] = "이미 끝난 게임입니다. 새 게임을 시작해주세요!",
    [MESSAGE_NOT_STARTED] = "먼저 칸을 하나 클릭하세요!",
    [MESSAGE_NO_HINTS_LEFT] = "힌트를 모두 사용했습니다.",
    [MESSAGE_MOVE_LIMIT] = "한 게임에서 둘 수 있는 횟수를 모두 썼습니다.",
    [MESSAGE_GAME_IN_PROGRESS] = "게임이 끝난 뒤에 할 수 있습니다.",
    [MESSAGE_NAME_TAKEN] = "이미 사용 중인 이름입니다. 다른 이름을 골라주세요.",
    [MESSAGE_UNKNOWN_CHALLENGE] = "그런 도전이 없습니다.",
    [MESSAGE_SEALED] = "이 게임은 도전이 끝난 뒤에 볼 수 있습니다.",
    [MESSAGE_NOT_OPEN] = "레이스가 아직 시작되지 않았습니다.",
    [MESSAGE_CHALLENGE_CLOSED] = "이미 끝난 도전입니다.",
    [MESSAGE_ENTRIES_CLOSED] = "이 레이스에는 더 이상 참가할 수 없습니다.",
    [MESSAGE_NO_BOARDS_LEFT] = "이 도전의 보드를 모두 플레이했습니다.",
    [MESSAGE_TOO_LARGE] = "요청이 너무 큽니다.",
    [MESSAGE_IMPOSSIBLE_POSITION] = "이 상황에 맞는 지뢰 배치가 없습니다.",
    [MESSAGE_TOO_COMPLEX] = "너무 복잡해서 분석할 수 없습니다.",
    [MESSAGE_NO_GUESS_UNAVAILABLE] = "논리만으로 풀 수 있는 보드를 찾지 못했습니다. "
                                     "지뢰를 줄이거나 다른 칸에서 시작해보세요.",
    [MESSAGE_NO_BOARD_FOR_CHALLENGE] = "알맞은 보드를 찾지 못했습니다. "
                                       "크기나 지뢰 수를 바꿔보세요.",
    [MESSAGE_RATE_LIMITED] = "요청이 너무 많습니다. 잠시 기다려주세요.",
    [MESSAGE_INTERNAL_ERROR] = "서버에서 오류가 발생했습니다.",
    [MESSAGE_SERVER_FULL] = "서버에 새 게임을 만들 공간이 없습니다. 나중에 다시 시도해주세요.",
    [MESSAGE_NO_ROOM_FOR_ACCOUNT] = "서버에 새 계정을 만들 자리가 없습니다.",
    [MESSAGE_SERVER_BUSY] = "서버가 바쁩니다. 잠시 후 다시 시도해주세요.",
    [MESSAGE_STORAGE_UNAVAILABLE] = "지금은 게임을 저장할 수 없습니다. 잠시 후 다시 시도해주세요.",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const char *const language_tags[] = {"en", "ko", NULL};
static const char *const *const tables[] = {english, korean};

_Static_assert(COUNT_OF(tables) + 1 == COUNT_OF(language_tags), "each language has a table");

const char *message_text(int language, message which)
{
    return tables[language][which];
}
