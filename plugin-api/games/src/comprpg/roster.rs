//! The game's data. An entry's place is its number on the wire, so the order never changes.

use super::catalog::{Attack, Benefit, Defence, Profile, Ware, characters, items};
use super::protocol::Effect;

// Attacks are damage / most targets / cost, and defences are protection / cost.
characters! {
    BinaryBot "Binary Bot", health 20,
        ["Binary Blast" 5/1/5, "Keyboard Bash" 2/1/0, "Assembly Attack" 2/2/1],
        ["Firewall" 2/0];
    PythonPal "Python Pal", health 22,
        ["Syntax Strike" 4/1/3, "Indentation Impact" 3/1/2, "Commenting Crush" 1/2/0],
        ["Try-except Tactics" 5/3, "Duck Type Dodge" 1/0];
    NetworkNinja "Network Ninja", health 15,
        ["DDoS" 3/1/1, "Code Injection" 10/1/15 risky, "Packet Sniffer" 1/2/0],
        ["Firewall" 2/0, "VPN Tunnel" 5/5];
    HtmlHero "HTML Hero", health 25,
        ["Entity Eruption" 2/2/2, "CSS Crusade" 3/1/2, "JavaScript Jab" 1/1/0],
        ["Firewall" 2/0, "Websafe Wand" 5/5];
    CCharmer "C Charmer", health 20,
        ["Pointer Pinch" 1/2/0, "Malloc Maul" 4/1/3, "Segfault Slam" 2/2/2],
        ["Compiler Crash" 3/0, "Buffer Overflow Block" 7/5];
    JavaJudger "Java Judger", health 15,
        ["Exception Eruption" 4/2/3, "Object Oriented Obliteration" 6/1/6],
        ["Encapsulator" 5/2];
    HaskellHeroine "Haskell Heroine", health 18,
        ["Lambda Lunge" 3/1/0, "Monadic Might" 5/1/2],
        ["Functional Fortress" 5/3, "Recursion Rebuff" 2/0];
    HardwareHacker "Hardware Hacker", health 25,
        ["Harddrive Hit" 3/1/0, "Overclocking Overload" 6/1/4 risky, "Power Surge" 2/2/0],
        ["Firewall" 2/0, "Cable Disconnection" 5/3];
    LinuxLegend "Linux Legend", health 20,
        ["Kernel Kick" 4/1/3, "Bash Bonk" 2/1/0, "Root Reckoning" 4/2/5],
        ["Firewall" 2/0, "Sudo Shield" 5/3];
}

items! {
    RebootInSafeMode "Reboot in Safe Mode", price 15, Benefit::Health(5);
    ScreenRepairKit "Screen Repair Kit", price 30, Benefit::Health(10);
    RamBoost "RAM Boost", price 10, Benefit::Boost(Effect { amount: 2, turns: 3 });
    DebuggingTool "Debugging Tool", price 10, Benefit::Guard(Effect { amount: 2, turns: 3 });
    BackupBattery "Backup Battery", price 20, Benefit::Electricity(10);
    UsbCCharger "USB-C Charger", price 30, Benefit::Electricity(20);
}
