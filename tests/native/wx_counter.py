"""The counter in wxWidgets."""

import wx
from patch import PATCH

application = wx.App()
frame = wx.Frame(None, title="Counter", style=wx.BORDER_NONE)
panel = wx.Panel(frame)
status = wx.StaticText(panel, label="Ready", pos=(10, 60), size=(200, 20))
count = wx.Button(panel, label="Count", pos=(10, 10))
count.Bind(wx.EVT_BUTTON, lambda _: status.SetLabel("Three words" if PATCH else "Two words"))
frame.Show()
application.MainLoop()
