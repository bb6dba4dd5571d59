// The player's token. It is kept in local storage, so a reload and every tab come back to the same seat.

const KEY = "floorman.token";

class Session extends EventTarget {
  get token() {
    return localStorage.getItem(KEY);
  }

  start(token) {
    localStorage.setItem(KEY, token);
    this.dispatchEvent(new Event("change"));
  }

  end() {
    localStorage.removeItem(KEY);
    this.dispatchEvent(new Event("change"));
  }
}

export const session = new Session();

addEventListener("storage", ({ key }) => key === KEY && session.dispatchEvent(new Event("change")));
