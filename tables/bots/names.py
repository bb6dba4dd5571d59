"""One name for each seat of the largest table. A bot's account adds "(bot)" to it."""

BOT_NAMES = (
    *("Heron", "Magpie", "Kestrel", "Wren", "Puffin", "Raven", "Osprey", "Finch", "Plover", "Swift", "Ibis"),
    *("Curlew", "Egret", "Falcon", "Gannet", "Hoopoe", "Jackdaw", "Lark", "Owl", "Petrel", "Quail", "Tern"),
)
